"""Play by post: pings, reminders and deadlines, and the timers that drive them."""
