/** The end of a prompt that ends in the name of an image. */
export const IMAGE_ENDING = String.raw`\.(?:png|jpe?g|gif|webp|bmp|tiff?|PNG|JPE?G|GIF|WEBP|BMP|TIFF?)["']?\s*$`;

/** A slash that may open a command. A second slash in the same word makes it a path, which tools leave alone. */
export const COMMAND_SLASH = String.raw`/(?![^\s/]*/)`;
