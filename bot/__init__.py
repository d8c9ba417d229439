"""The application: settings, start-up, storage, use cases, rendering and shared UI."""
