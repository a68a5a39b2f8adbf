"""Draw a photo or a PDF afresh: upright, of a size to read, and without its metadata or scripts."""

import io
from collections.abc import Iterator
from itertools import islice

import pypdfium2
from PIL import Image, ImageOps, ImageSequence
from pillow_heif import register_heif_opener

from course_kit.grading.reports.answers import Pages

MAX_PAGES = 60
_FORMATS = "JPEG", "PNG", "HEIF", "WEBP", "TIFF", "GIF", "BMP"
_LARGEST_PHOTO, _LARGEST_PAGE = (1800, 6000), (1400, 6000)

register_heif_opener()


def draw(data: bytes) -> Pages:
    """With no pictures if it is neither. The file's own start says which it is, whatever its name."""
    try:
        if b"%PDF" in data[:1024]:
            with pypdfium2.PdfDocument(data) as document:
                return Pages(
                    [*map(_jpeg, islice(_pages(document), MAX_PAGES))], max(len(document) - MAX_PAGES, 0)
                )
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        # Only in a TIFF are the frames pages. A phone's are previews and depth maps.
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        frames = islice(ImageSequence.Iterator(image), MAX_PAGES) if count > 1 else [image]
        return Pages([_jpeg(ImageOps.exif_transpose(frame)) for frame in frames], max(count - MAX_PAGES, 0))
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError):
        return Pages([])


def _pages(document: pypdfium2.PdfDocument) -> Iterator[Image.Image]:
    document.init_forms()
    for page in document:
        scale = min(most / size for most, size in zip(_LARGEST_PAGE, page.get_size(), strict=True))
        yield page.render(scale=scale).to_pil()


def _jpeg(image: Image.Image) -> bytes:
    if image.mode.startswith("I"):
        # Converting 16 bits to 8 would clip them to white.
        image = image.convert("I").point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail(_LARGEST_PHOTO)
    sheet, saved = Image.new("RGB", image.size, "white"), io.BytesIO()
    sheet.paste(image, mask=image if image.mode == "RGBA" else None)
    sheet.save(saved, "JPEG", quality=75)
    return saved.getvalue()
