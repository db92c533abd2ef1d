// What a stored view asks of its result. The window and exported figures both go by this.
import type { Status } from './validation.ts';

interface Overlaid {
  overlay: number | null;
  hiddenStatuses: Status[];
}

export function statusFilterOf({
  overlay,
  hiddenStatuses,
}: Overlaid): { validation: number; hidden: Status[] } | undefined {
  return overlay === null || hiddenStatuses.length === 0 ? undefined : { validation: overlay, hidden: hiddenStatuses };
}

function pick<View, Key extends keyof View>(view: View, keys: readonly Key[]): Pick<View, Key> {
  return Object.fromEntries(keys.map((key) => [key, view[key]])) as Pick<View, Key>;
}

const DRAWN = ['whole', 'expanded', 'overlay', 'colourBy'] as const;
const FILTERED = ['verdicts', 'minOca', 'minConfidence', 'asAsked', 'hideExplained'] as const;
const ORIENTED = [...DRAWN, 'overview', 'withAnchors'] as const;
const TESTED = [...DRAWN, 'calls', 'search', 'minConfidence'] as const;
type Having<Keys extends readonly string[]> = Overlaid & Record<Keys[number], unknown>;
type Asking<View extends Having<Keys>, Keys extends readonly string[]> = Pick<View, Keys[number]> & {
  statuses: ReturnType<typeof statusFilterOf>;
};

export function edgeFilterOf<View extends Having<typeof FILTERED>>(view: View): Asking<View, typeof FILTERED> {
  return { ...pick(view, FILTERED), statuses: statusFilterOf(view) };
}

export function networkQueryOf<View extends Having<typeof ORIENTED> & Having<typeof FILTERED>>(
  view: View,
): Pick<View, (typeof ORIENTED)[number]> & { filter: Asking<View, typeof FILTERED> } {
  return { ...pick(view, ORIENTED), filter: edgeFilterOf(view) };
}

export function cmstQueryOf<View extends Having<typeof TESTED>>(view: View): Asking<View, typeof TESTED> {
  return { ...pick(view, TESTED), statuses: statusFilterOf(view) };
}

/** Whether a trait's name, or any other name of it, holds this text. */
export function isFoundBy(search: string, trait: string, aliases: Map<string, string[]>): boolean {
  const text = search.trim().toLowerCase();
  return [trait, ...(aliases.get(trait) ?? [])].some((name) => name.toLowerCase().includes(text));
}

/** "GPA1 and STE12", for a pair that is listed by its ids; null if neither has another name. */
export function otherNamesOf(names: string[], genes: { aliases: string[] }[]): string | null {
  return genes.some(({ aliases }) => aliases.length > 0)
    ? names.map((name, i) => genes[i].aliases[0] ?? name).join(' and ')
    : null;
}
