"""What play by post shows."""
