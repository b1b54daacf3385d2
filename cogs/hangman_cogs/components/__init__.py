"""The handlers of buttons, menus and forms. The router loads every module here."""
