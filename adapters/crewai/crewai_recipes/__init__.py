"""CrewAI's approval recipe. Importing the package loads no framework."""
