"""Modern Necromunda: the 2023 rules, with alternating activations."""
