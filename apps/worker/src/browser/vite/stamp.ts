import { SOURCE_ATTRIBUTE } from '../page-api.js';

/** A comment, an element whose content is not markup, or a start tag. */
const HTML_PIECE =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|textarea|title)(?=[\s/>])[\s\S]*?(?:<\/\1\s*>|$)|<([a-z][\w:-]*)(?=[\s/>])(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*/gi;

const UNSEEN = /^(html|head|meta|link|base|script|style|title|noscript)$/i;

/** Other renderers have lower-case tags too, and React Three Fiber throws on a dashed prop. It also has `audio`. */
const HTML_TAGS = new Set(
  `a abbr address area article aside b blockquote body button canvas caption cite code dd del details dfn dialog div dl
  dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr i iframe img input ins kbd label
  legend li main mark menu meter nav ol optgroup option output p picture pre progress q s samp search section select
  small span strong sub summary sup svg table tbody td textarea tfoot th thead time tr u ul var video`.split(
    /\s+/,
  ),
);

interface JsxOpening {
  type: 'JSXOpeningElement';
  name: { type: string; name?: string; end: number };
  attributes: { name?: { name?: string } }[];
}

/** No line is added, so the line numbers in source maps stay right. */
function stampAt(code: string, file: string, offsets: number[]): string {
  const name = file.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  let [stamped, from, line] = ['', 0, 1];
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    const piece = code.slice(from, offset);
    line += piece.split('\n').length - 1;
    stamped += `${piece} ${SOURCE_ATTRIBUTE}="${name}:${line}"`;
    from = offset;
  }
  return stamped + code.slice(from);
}

export function stampHtml(html: string, file: string): string {
  const offsets = [...html.matchAll(HTML_PIECE)].flatMap(({ 0: piece, 1: raw, 2: plain, index }) => {
    const tag = raw ?? plain;
    return tag && !UNSEEN.test(tag) && !piece.includes(SOURCE_ATTRIBUTE) ? index + 1 + tag.length : [];
  });
  return stampAt(html, file, offsets);
}

/** HTML and custom elements only: a component would take the attribute as a prop. */
export function stampJsx(code: string, file: string, program: object): string {
  const offsets: number[] = [];
  const nodes: object[] = [program];
  for (const node of nodes) {
    for (const child of Object.values(node))
      if (typeof child === 'object' && child) nodes.push(child as object);
    if (!('type' in node) || node.type !== 'JSXOpeningElement') continue;
    const { name, attributes } = node as JsxOpening;
    const isHost = name.type === 'JSXIdentifier' && (HTML_TAGS.has(name.name!) || name.name!.includes('-'));
    if (isHost && !attributes.some((each) => each.name?.name === SOURCE_ATTRIBUTE)) offsets.push(name.end);
  }
  return stampAt(code, file, offsets);
}
