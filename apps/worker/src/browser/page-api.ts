// What the worker and its two scripts in the page agree on. It is compiled for both, so it names no DOM type.

export const PAGE_PROTOCOL = 1;
export const SOURCE_ATTRIBUTE = 'data-muster-source';

/** The `meta` element in which the build plugin announces the app. */
export const APP_META = 'muster-app';

/** What stands in for the part of a value that is over a limit. */
export const CUT = '[cut]';

export const SDK_BINDING = '__musterSend';
export const INSPECTOR_BINDING = '__musterTell';

export interface SdkSettings {
  token: string;
  origins: string[];
}

export type InspectorMessage = { kind: 'stop' } | { kind: 'ready' } | { kind: 'password'; value: string };

export interface Point {
  x: number;
  y: number;
}

export interface HudView {
  state: 'shown' | 'hidden' | 'removed';
  goal: string;
  step: string;
}

export interface Facts {
  tag: string;
  text: string;
  testId?: string;
  source?: string;
  href?: string;
  /** Never that of a password field. */
  value?: string;
  checked?: boolean;
  options?: string[];
  isPassword: boolean;
  isControl: boolean;
  isEditable: boolean;
  isVisible: boolean;
  isDisabled: boolean;
  isFocused: boolean;
}

export type Gesture = 'pointer' | 'enter' | 'space' | 'submit';

interface Survey {
  title: string;
  hasSource: boolean;
  passwords: string[];
}

/** Runs in a world of its own, where the page's scripts can neither see it nor change what it reads. */
export interface Inspector<Node> {
  text(): string;
  survey(): Survey;
  /** Null while the document is loading. */
  quietFor(): number | null;
  landmarks(): Node[];
  byTestId(id: string): Node[];
  byText(text: string): Node[];
  byAccessKey(key: string): Node[];
  focused(): Node[];
  /** Null for an element that has left the page, or that is part of the HUD. */
  facts(element: Node): Facts | null;
  details(element: Node): { attributes: Record<string, string>; box: Record<string, number> };

  /** Everything that the gesture could activate. */
  activated(element: Node, gesture: Gesture, at?: Point): Node[];
  wording(element: Node): { texts: string[]; address?: string; isFrame: boolean };

  reveal(element: Node): void;
  /** Where a pointer would reach it, or why it would not. */
  aim(element: Node): Point | string;
  /** The same point in the document that holds the frame. */
  through(frame: Node, point: Point): Point | string;
  at(point: Point): Node[];
  /** Swallows the next press unless it lands on the element. `disarm` says whether it had to. */
  arm(element: Node): void;
  disarm(): boolean;
  focus(element: Node, caret?: 'all' | 'end'): boolean;
  blur(element: Node): void;
  /** These three give the reason where they fail. */
  select(element: Node, option: string): string | null;
  submit(element: Node): string | null;
  setValue(element: Node, value: string): string | null;
  /** Whether its value is picked rather than typed: a date, a colour, a range. */
  isPicked(element: Node): boolean;

  showHud(view: HudView): void;
  /** Takes the Stop button off the point. Without one, it moves in any case. */
  moveHudFrom(point?: Point): void;
  leave(): void;
}
