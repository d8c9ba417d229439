"""Biker gangs, after "Get Yer Motor Runnin'" by Isaac Tobin."""
