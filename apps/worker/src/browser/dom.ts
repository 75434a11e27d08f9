import { readFileSync } from 'node:fs';
import type { CDPSession } from 'playwright-core';
import { Fault } from './fault.js';
import { isAllowed, placeOf } from './guards/origins.js';
import { INSPECTOR_BINDING, type Inspector, type InspectorMessage } from './page-api.js';

const WORLD = 'muster';
const STEP_OBJECTS = 'muster-step';

export interface PageFrame {
  id: string;
  /** Changes with each document. */
  loaderId: string;
  url: string;
  parent?: PageFrame;
}

export class PageNode {
  constructor(
    readonly frame: PageFrame,
    readonly id: number,
  ) {}

  get key(): string {
    return `${this.frame.loaderId} ${this.id}`;
  }
}

export interface Accessible {
  role: string;
  name: string;
}

type Calls = Inspector<PageNode>;
type NodeCall = {
  [Name in keyof Calls]: ReturnType<Calls[Name]> extends PageNode[] ? Name : never;
}[keyof Calls];

/** A bundle from `page/`, as a script that starts it and leaves no name behind. */
export function pageScript(name: 'inspector' | 'sdk', settings: unknown): string {
  const bundle = readFileSync(new URL(`dist/page/${name}.js`, import.meta.resolve('#root')), 'utf8');
  return `(() => {${bundle};script.start(${JSON.stringify(settings)})})()`;
}

function accessibleOf(node?: { role?: { value?: unknown }; name?: { value?: unknown } }): Accessible {
  const text = (value: unknown): string =>
    typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '';
  const role = text(node?.role?.value);
  // Chromium's own roles have capitals, and nobody could know to ask for them.
  return { role: /^(?!none$|generic$)[a-z]+$/.test(role) ? role : '', name: text(node?.name?.value) };
}

/** Reads the page through the inspector script and Chromium's accessibility tree. */
export class Dom {
  constructor(
    private readonly cdp: CDPSession,
    private readonly origins: string[],
  ) {}

  async start(onMessage: (message: InspectorMessage) => void): Promise<void> {
    this.cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name === INSPECTOR_BINDING) onMessage(JSON.parse(payload) as InspectorMessage);
    });
    await this.cdp.send('Runtime.addBinding', { name: INSPECTOR_BINDING, executionContextName: WORLD });
    await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: pageScript('inspector', this.origins),
      worldName: WORLD,
      runImmediately: true,
    });
  }

  /** Those that may be read, the top one first. It throws where not even that one may. */
  async frames(): Promise<PageFrame[]> {
    const { frameTree } = await this.cdp.send('Page.getFrameTree');
    const collect = ({ frame, childFrames = [] }: typeof frameTree, parent?: PageFrame): PageFrame[] => {
      const url = frame.url + (frame.urlFragment ?? '');
      if (!isAllowed(url, this.origins) && !(parent && url.startsWith('about:'))) return [];
      const own = { id: frame.id, loaderId: frame.loaderId, url, parent };
      return [own, ...childFrames.flatMap((child) => collect(child, own))];
    };
    const frames = collect(frameTree);
    if (frames.length > 0) return frames;
    if (frameTree.frame.unreachableUrl)
      throw new Fault('action_failed', 'The page did not load. Open it again.');
    throw new Fault('url_blocked', `${placeOf(frameTree.frame.url)} is in the tab, and may not be read.`);
  }

  async top(): Promise<PageFrame> {
    return (await this.frames())[0]!;
  }

  /** Joins what each frame gives. An inner frame may be sandboxed, or just leaving. */
  async across<T>(read: (frame: PageFrame) => Promise<T[]>): Promise<T[]> {
    const reads = (await this.frames()).map((frame) =>
      frame.parent ? read(frame).catch(() => []) : read(frame),
    );
    return (await Promise.all(reads)).flat();
  }

  async call<Name extends Exclude<keyof Calls, NodeCall>>(
    frame: PageFrame,
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    return (await this.invoke(frame, name, args, false)) as ReturnType<Calls[Name]>;
  }

  async nodes<Name extends NodeCall>(
    frame: PageFrame,
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<PageNode[]> {
    const found = (await this.invoke(frame, name, args, true)) as { value: { backendNodeId: number } }[];
    return found.map(({ value }) => new PageNode(frame, value.backendNodeId));
  }

  async accessible(node: PageNode): Promise<Accessible> {
    const query = { backendNodeId: node.id, fetchRelatives: false };
    return accessibleOf((await this.cdp.send('Accessibility.getPartialAXTree', query)).nodes[0]);
  }

  /** In the order of the page. */
  async withRole(frame: PageFrame, role: string): Promise<{ node: PageNode; name: string }[]> {
    const { nodes } = await this.cdp.send('Accessibility.getFullAXTree', { frameId: frame.id });
    const byId = new Map(nodes.map((node) => [node.nodeId, node]));
    const walk = (node?: (typeof nodes)[number]): typeof nodes =>
      node ? [node, ...(node.childIds ?? []).flatMap((id) => walk(byId.get(id)))] : [];
    return walk(nodes[0])
      .filter(
        (node) =>
          !node.ignored && node.backendDOMNodeId && node.role?.value === (role === 'img' ? 'image' : role),
      )
      .map((node) => ({ node: new PageNode(frame, node.backendDOMNodeId!), name: accessibleOf(node).name }));
  }

  /** The id of the frame that the element holds, if it holds one. */
  async frameIn(node: PageNode): Promise<string | undefined> {
    return (await this.cdp.send('DOM.describeNode', { backendNodeId: node.id })).node.frameId;
  }

  async ownerOf(frame: PageFrame): Promise<PageNode> {
    const { backendNodeId } = await this.cdp.send('DOM.getFrameOwner', { frameId: frame.id });
    return new PageNode(frame.parent!, backendNodeId);
  }

  /** Lets the page collect the elements that a step has touched. */
  async release(): Promise<void> {
    await this.cdp.send('Runtime.releaseObjectGroup', { objectGroup: STEP_OBJECTS });
  }

  private async invoke(
    frame: PageFrame,
    name: string,
    args: unknown[],
    givesNodes: boolean,
  ): Promise<unknown> {
    const world = { frameId: frame.id, worldName: WORLD };
    const { executionContextId } = await this.cdp.send('Page.createIsolatedWorld', world);
    const inWorld = { executionContextId, objectGroup: STEP_OBJECTS };
    const passed = args.map(async (value) => {
      if (!(value instanceof PageNode)) return { value };
      const { object } = await this.cdp.send('DOM.resolveNode', { backendNodeId: value.id, ...inWorld });
      return { objectId: object.objectId };
    });
    const { result, exceptionDetails } = await this.cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: `(...args) => inspector.${name}(...args)`,
      arguments: await Promise.all(passed),
      ...inWorld,
      ...(givesNodes
        ? { serializationOptions: { serialization: 'deep', maxDepth: 1 } }
        : { returnByValue: true }),
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return givesNodes ? result.deepSerializedValue?.value : result.value;
  }
}
