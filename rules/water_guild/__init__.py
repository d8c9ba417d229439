"""Water Guild Infestation: a settling pond, its tentacles and the Sump Larvae."""
