"""How the game looks at the table. Nothing here changes the rules."""

from kibitz.kit import Look, Token

# A resource with a token has its icon on the cards too.
LOOK = Look(icon="🌻", felt="#2f5d34", tokens={"honey": Token("🍯", shape="none")})
