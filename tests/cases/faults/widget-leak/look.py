from kibitz.kit import Look

LOOK = Look(hide=["tucked", "tidy"])
