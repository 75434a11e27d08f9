import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  type Document,
  type ErrorCode,
  type YAMLError,
} from 'yaml';
import { WrittenFile, type Field } from '#protocol';

const QUOTE_IT = 'put the value in single quotes';

/** In place of the parser's own words, where those name no fix that a person could act on. */
const SYNTAX_FAULTS: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: `has a field inside a value; check the indent, or ${QUOTE_IT} if it holds a colon`,
  DUPLICATE_KEY: 'has a field that is given twice; keep one',
  MULTIPLE_DOCS: 'starts a second document; remove the ---',
  TAB_AS_INDENT: 'is indented with a tab; use spaces',
  BAD_DQ_ESCAPE: `has a backslash that double quotes do not allow; ${QUOTE_IT}`,
};

/** YAML, and so JSON too. A file with nothing in it has no fields. */
export class YamlFile extends WrittenFile {
  readonly value: unknown;
  private readonly document: Document;

  constructor(name: string, text: string) {
    super(name, text);
    this.document = parseDocument(this.text, { prettyErrors: false, logLevel: 'error' });
    const [syntax] = this.document.errors;
    if (syntax) throw this.fault([], this.describe(syntax), syntax.pos[0]);
    this.refuseLostWords();
    try {
      this.value = this.document.toJS() ?? {};
    } catch {
      throw this.fault([], 'repeats its aliases too often; write the values out');
    }
  }

  protected offsetOf(field: Field): number {
    let [node, offset]: [unknown, number] = [this.document.contents, 0];
    for (const key of field) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      node = isSeq(node) ? node.get(key, true) : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range![0];
    }
    return offset;
  }

  private describe({ code, message, pos: [at] }: YAMLError): string {
    const line = this.text.slice(this.text.lastIndexOf('\n', at) + 1).split('\n', 1)[0]!;
    if (/[^\P{Zs} ]|：/u.test(line)) return 'has a no-break or wide space or colon; type a plain one';
    return SYNTAX_FAULTS[code] ?? `is not valid YAML (${message}); check its indents and quotes`;
  }

  /** YAML takes the `!` of `check: ! grep TODO src` for a tag and drops it, which turns the command round. */
  private refuseLostWords(): void {
    visit(this.document, {
      Node: (_key, node) => {
        const isLost = isAlias(node) ? !node.resolve(this.document) : node.tag?.startsWith('!');
        const message = `has a value that starts with ${isAlias(node) ? '*' : '!'}; ${QUOTE_IT}`;
        if (isLost) throw this.fault([], message, node.range![0]);
      },
    });
  }
}
