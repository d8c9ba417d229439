"""What every cog shares in talking to players."""
