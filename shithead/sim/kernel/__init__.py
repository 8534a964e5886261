"""All compiled code, as plain functions that `builds` compiles. Rules and strategies reach it as data."""
