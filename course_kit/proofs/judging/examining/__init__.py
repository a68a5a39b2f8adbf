"""The verdict on one relation, from its values on the instances of the setting."""
