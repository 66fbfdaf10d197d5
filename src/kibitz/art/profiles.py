"""A picture's colours in sRGB, which is what a screen and a PDF take untagged colours to be."""

import io
from functools import cache
from math import prod

from PIL import Image, ImageChops, ImageCms, ImageFilter

# Solid inks and their overprints on coated paper, by cyan, magenta and yellow.
_OVERPRINTS = {
    (0, 0, 0): (255, 255, 255),
    (1, 0, 0): (0, 174, 239),
    (0, 1, 0): (236, 0, 140),
    (0, 0, 1): (255, 242, 0),
    (0, 1, 1): (237, 28, 36),
    (1, 0, 1): (0, 166, 81),
    (1, 1, 0): (46, 49, 146),
    (1, 1, 1): (54, 54, 57),
}


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """RGB, or RGBA if it has any transparency."""
    if image.mode.startswith("I"):  # Converting 16 bits would clip them to white.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if image.mode not in ("CMYK", "L"):
        image = image.convert("L" if image.mode in ("LA", "1") else "RGB")
    converted = _by_profile(image, profile) if profile else None
    if converted is None:
        converted = _as_printed(image) if image.mode == "CMYK" else image.convert("RGB")
    if alpha:
        converted.putalpha(alpha)
    return converted


def _by_profile(image: Image.Image, profile: bytes) -> Image.Image | None:
    """A profile that is damaged, or is for another kind of picture, says nothing."""
    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        return None


def _as_printed(image: Image.Image) -> Image.Image:
    """With no profile, Pillow takes inks to be as pure as a screen's colours, and they glare."""
    *inks, black = image.split()
    shade = ImageChops.invert(black)
    return ImageChops.multiply(Image.merge("RGB", inks).filter(_mixing()), shade.convert("RGB"))


@cache
def _mixing() -> ImageFilter.Color3DLUT:
    """Neugebauer's model: each overprint counts by the share of the paper that it covers."""

    def mix(*inks: float) -> tuple[float, ...]:
        shares = {
            colour: prod(ink if on else 1 - ink for ink, on in zip(inks, corner, strict=True))
            for corner, colour in _OVERPRINTS.items()
        }
        return tuple(sum(c[part] * share for c, share in shares.items()) / 255 for part in range(3))

    return ImageFilter.Color3DLUT.generate(2, mix)
