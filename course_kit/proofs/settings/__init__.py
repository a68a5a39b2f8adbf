"""The objects of a problem: how they are declared, drawn and solved for."""
