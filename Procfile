worker: hangman run
