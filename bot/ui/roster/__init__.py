"""The screens of a gang or a fleet. They know only the campaign contract."""
