/** The end of a prompt that ends in the name of an image. */
export const IMAGE_ENDING = String.raw`\.(?:png|jpe?g|gif|webp|bmp|tiff?|PNG|JPE?G|GIF|WEBP|BMP|TIFF?)["']?\s*$`;

/** A slash that may open a command. A second slash in the same word makes it a path, which tools leave alone. */
export const COMMAND_SLASH = String.raw`/(?![^\s/]*/)`;

/** For a tool that trims a prompt before it looks for a command, where a space does not stop one. */
export const ESCAPE_SLASH = { pattern: String.raw`^(\s*)${COMMAND_SLASH}`, replace: String.raw`$1\/` };

/** For a tool that quits at one of these words alone. */
export const END_QUIT_WORD = {
  pattern: String.raw`^\s*(?:[Ee][Xx][Ii][Tt]|[Qq][Uu][Ii][Tt]|:w?q!?)(?=\s*$)`,
  replace: '$&.',
};

/** Enter would add a line after a backslash, or pick a completion for a file. */
export const SPACE_AFTER_ENDING = { pattern: String.raw`\\$|(?:^|\s)@\S*$`, replace: '$& ' };

/** Many final newlines scroll all the text out of a composer. Tools trim them in any case. */
export const TRIM_BLANK_ENDING = { pattern: String.raw`(?<=\S)\s{8,}$`, replace: '' };
