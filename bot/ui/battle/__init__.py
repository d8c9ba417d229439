"""A battle in Discord. Screens are built as plain data in a thread, and sent from the event loop."""
