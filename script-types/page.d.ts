// Types that many scripts share. They are global, so that a JSDoc comment can name them without an import.

/** A position, in squares unless something else is said. */
interface Point {
  x: number;
  y: number;
}

interface Box extends Point {
  width: number;
  height: number;
}

/** What `h` returns. */
type VirtualElement = import("/static/js/dom.js").VirtualElement;

/** Anything that can go inside an element. Booleans, null, undefined and "" draw nothing. */
type Child = VirtualElement | string | number | boolean | null | undefined | readonly Child[];

/** The element that a selector such as "button.primary" creates. */
type ElementFor<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementFor<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

/** An event whose target is known, such as `EventOn<HTMLFormElement, SubmitEvent>`. */
type EventOn<Target, Base = Event> = Base & { target: Target };

type Handlers<Target> = {
  [Name in keyof GlobalEventHandlersEventMap as `on${Name}`]?:
    | ((event: EventOn<Target, GlobalEventHandlersEventMap[Name]>) => unknown)
    | false
    | null;
};

/** An element's handlers and attributes. */
type Props<Target = HTMLElement> = Handlers<Target> & {
  /** A class, or a list of them. */
  class?: Child;
  style?: Record<string, string | number | null | undefined>;
  /** What tells the element from its siblings. */
  key?: string | number;
  /** Other code fills the element, so its children are left alone. */
  foreign?: boolean;
  [attribute: string]: unknown;
};

/** A request that was refused, failed, or never reached the server. */
interface Failure {
  ok: false;
  error: string;
  status?: number;
  offline?: boolean;
}

/** What a request resolves to. `Details` are the fields that this route may add to a refusal. */
type Answer<Reply = object, Details = object> =
  (Reply & { ok: true; status: number; error?: undefined }) | (Failure & Partial<Details>);

interface RequestOptions {
  /** The caller shows a refusal itself, so there is no toast. */
  quiet?: boolean;
  headers?: Record<string, string>;
  /** It is called in place of a toast when a post has to wait for the table to come back. */
  onDelay?: () => void;
}

type Tone = "good" | "warn" | "bad" | "info";

/** The handlers of one drag on a map. */
interface Drag {
  move?: (point: Point) => unknown;
  drop?: (point: Point) => unknown;
  cancel?: () => unknown;
}
