import type { ElementTarget } from '#protocol';
import type { Accessible, Dom, PageNode } from './dom.js';
import { Fault } from './fault.js';
import type { Secrets } from './guards/secrets.js';
import type { Facts } from './page-api.js';

const MAX_REFS = 5000;
const MAX_LABEL = 200;

export interface Found extends Facts, Accessible {
  node: PageNode;
}

/** Finds the elements that targets name, and gives out refs for them. */
export class Elements {
  private readonly byRef = new Map<string, Found>();
  private readonly refs = new Map<string, string>();
  private count = 0;

  constructor(
    private readonly dom: Dom,
    private readonly secrets: Secrets,
  ) {}

  /** The visible matches, in the order of the page. */
  async matching(target: ElementTarget): Promise<PageNode[]> {
    const all = await this.candidates(target);
    return target.nth === undefined ? all : all.slice(target.nth, target.nth + 1);
  }

  /** The one match, or a fault that says why there is not. */
  async one(target: ElementTarget): Promise<Found | Fault> {
    const nodes = await this.matching(target);
    const found = await this.describeAll(nodes.slice(0, 5));
    const named = JSON.stringify(target);
    if (nodes.length <= 1) return found[0] ?? new Fault('not_found', `Nothing visible matches ${named}.`);
    const some = found.map((each) => `${this.refOf(each)} (${this.label(each)})`).join(', ');
    return new Fault('ambiguous', `${nodes.length} elements match ${named}: ${some}. Give a ref, or nth.`);
  }

  async describeAll(nodes: PageNode[]): Promise<Found[]> {
    const described = nodes.map(async (node) => {
      const [facts, accessible] = await Promise.all([this.facts(node), this.dom.accessible(node)]);
      return facts ? { ...facts, ...accessible, node } : [];
    });
    return (await Promise.all(described)).flat();
  }

  /** The element as it was when its ref was last given out. */
  remembered(ref: string): Found | undefined {
    return this.byRef.get(ref);
  }

  label({ role, tag, name, text }: Found): string {
    return `${role || tag} "${this.secrets.excerpt(name || text, 80)}"`;
  }

  /** As a result lists it. */
  summary(found: Found): Record<string, unknown> {
    const { role, tag, name, text, testId, source, href, value, checked, options } = found;
    const short = (words?: string): string | undefined =>
      words ? this.secrets.excerpt(words, MAX_LABEL) : undefined;
    return {
      ref: this.refOf(found),
      ...(role ? { role } : { tag }),
      name: short(name),
      text: text === name || options ? undefined : short(text),
      testId,
      source,
      href: short(href),
      value: found.isPassword ? '' : short(value),
      checked,
      options: options?.map(short),
      isPassword: found.isPassword || undefined,
      disabled: found.isDisabled || undefined,
      focused: found.isFocused || undefined,
    };
  }

  private refOf(found: Found): string {
    const ref = this.refs.get(found.node.key) ?? `e${++this.count}`;
    this.refs.set(found.node.key, ref);
    this.byRef.delete(ref);
    this.byRef.set(ref, { ...found, text: found.text.slice(0, MAX_LABEL * 2) });
    if (this.byRef.size > MAX_REFS) {
      const [oldest, { node }] = this.byRef.entries().next().value!;
      this.byRef.delete(oldest);
      this.refs.delete(node.key);
    }
    return ref;
  }

  /** A node that has been collected cannot even be asked. */
  private facts(node: PageNode): Promise<Facts | null> {
    return this.dom.call(node.frame, 'facts', node).catch(() => null);
  }

  private async candidates(target: ElementTarget): Promise<PageNode[]> {
    const { dom } = this;
    if ('testId' in target) return dom.across((frame) => dom.nodes(frame, 'byTestId', target.testId));
    if ('text' in target) return dom.across((frame) => dom.nodes(frame, 'byText', target.text));
    if ('ref' in target) {
      const node = this.byRef.get(target.ref)?.node;
      if (!(await dom.frames()).some(({ loaderId }) => loaderId === node?.frame.loaderId)) {
        throw new Fault('not_found', `${target.ref} is no ref of this page. Take a new snapshot.`);
      }
      return (await this.facts(node!))?.isVisible ? [node!] : [];
    }
    const wanted = (target.name ?? '').replace(/\s+/g, ' ').trim().toLowerCase();
    const named = (await dom.across((frame) => dom.withRole(frame, target.role))).filter(({ name }) =>
      name.toLowerCase().includes(wanted),
    );
    const facts = await Promise.all(named.map(({ node }) => this.facts(node)));
    const visible = named.filter((_, at) => facts[at]?.isVisible);
    const whole = visible.filter(({ name }) => wanted !== '' && name.toLowerCase() === wanted);
    return (whole.length > 0 ? whole : visible).map(({ node }) => node);
  }
}
