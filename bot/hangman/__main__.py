import sys

from hangman.cli import main

sys.exit(main())
