// What a network's picture holds. The window's canvas, the layouts and the exported figure all start from this.
import { GLOSSARY } from '../words/glossary.ts';
import { formatCount } from '../words/numbers.ts';
import type { ValidationKind } from '../words/validation.ts';
import { isArrow, VERDICT_WORDS, type Verdict } from '../words/verdicts.ts';
import { LOWERS, ON_CYCLE } from './badges.ts';
import { lineKey, markKey, rampKey, statusKeys, type LegendItem } from './legend.ts';
import { GROUP_COLOURS, rampColour, scalePosition, scaleTop } from './palette.ts';
import { label, shape, textWidth } from './svg.ts';

export interface Network {
  /** For causal tests, an arrow is `supported` and its score is -log10 of its p-value. */
  of: 'orient' | 'cmst';
  nodes: { trait: number; name: string; hiddenEdges: number; group?: string }[];
  edges: {
    pair: number;
    source: number;
    target: number;
    verdict: Verdict;
    oca: number;
    r: number;
    visible: boolean;
    onCycle: boolean;
    /** Its place among the overlay's four statuses. */
    status?: number;
  }[];
  anchors: { marker: number; name: string; trait: number }[];
  overlay?: { title: string; kind: ValidationKind };
  /** The matching pairs that are drawn whatever is selected. */
  part: number[];
  /** How many edges match the filter, and how many of those are drawn. */
  matching: number;
  shown: number;
  highestOca: number;
}

/** Ids are generated, so that no trait's name can break a selector: t and a trait's number, or m and a marker's and its trait's. */
export interface SceneNode {
  id: string;
  label: string;
  width: number;
  height: number;
  isAnchor: boolean;
  faded: boolean;
  fill?: string;
}

export interface SceneEdge {
  id: string;
  source: string;
  target: string;
  kind: 'arrow' | 'line' | 'anchor';
  colour?: string;
  status?: number;
  dashed?: boolean;
  lowers?: boolean;
  onCycle?: boolean;
  hidden?: boolean;
}

export interface Scene {
  nodes: SceneNode[];
  edges: SceneEdge[];
}

export type Positions = Record<string, { x: number; y: number }>;

export const FONT_SIZES = { trait: 14, anchor: 12 };
export const DASHES = [7, 5];
const LONGEST_LABEL = 20;

function shortened(name: string, most: number): string {
  return name.length > most ? `${name.slice(0, most - 1)}…` : name;
}

/** The commonest groups get the colours. */
function groupColours({ nodes }: Network): Map<string, string> {
  const groups = [
    ...Map.groupBy(
      nodes.flatMap(({ group }) => group ?? []),
      (group) => group,
    ),
  ];
  const commonest = groups
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, GROUP_COLOURS.length)
    .map(([group]) => group);
  return new Map(
    commonest.sort(new Intl.Collator('en', { numeric: true }).compare).map((group, i) => [group, GROUP_COLOURS[i]]),
  );
}

export function sceneOf(network: Network, ramp: string): Scene {
  const { nodes, edges, anchors, highestOca } = network;
  const joined = new Set(edges.flatMap(({ source, target, visible }) => (visible ? [source, target] : [])));
  const colours = groupColours(network);
  const traits = nodes.map(({ trait, name, hiddenEdges, group }): SceneNode => {
    const text =
      shortened(name, LONGEST_LABEL) +
      (group ? ` (${shortened(group, 12)})` : '') +
      (hiddenEdges > 0 ? `  +${formatCount(hiddenEdges)}` : '');
    const faded = edges.length > 0 && !joined.has(trait);
    return {
      id: `t${trait}`,
      label: text,
      width: textWidth(text, FONT_SIZES.trait) + 26,
      height: 30,
      isAnchor: false,
      faded,
      fill: colours.get(group ?? ''),
    };
  });
  // A marker that anchors several traits is drawn above each, since a line to it would run behind other names.
  const markers = anchors.map(({ marker, name, trait }): SceneNode => ({
    id: `m${marker}-${trait}`,
    label: name,
    width: textWidth(name, FONT_SIZES.anchor) + 10,
    height: 20,
    isAnchor: true,
    faded: false,
  }));
  const links = edges.map(({ pair, source, target, verdict, oca, r, visible, onCycle, status }): SceneEdge => {
    const ends = { id: `e${pair}`, source: `t${source}`, target: `t${target}`, hidden: !visible };
    if (!isArrow(verdict)) return { ...ends, kind: 'line' };
    const colour = rampColour(scalePosition(oca, scaleTop(highestOca)), ramp);
    return { ...ends, kind: 'arrow', colour, status, onCycle, dashed: verdict === 'suggestive', lowers: r < 0 };
  });
  const anchoring = anchors.map(({ marker, trait }): SceneEdge => ({
    id: `a${marker}-${trait}`,
    source: `m${marker}-${trait}`,
    target: `t${trait}`,
    kind: 'anchor',
  }));
  return { nodes: [...traits, ...markers], edges: [...links, ...anchoring] };
}

export function networkLegend(network: Network, ramp: string): LegendItem[] {
  const { of, edges, anchors, nodes, overlay, highestOca } = network;
  const drawn = (test: (edge: Network['edges'][number]) => boolean): boolean =>
    edges.some((edge) => edge.visible && test(edge));
  const line = (verdict: Verdict, dashes?: string): LegendItem => ({
    ...lineKey(VERDICT_WORDS[verdict].label, 'var(--node)', { 'stroke-width': 2.6, 'stroke-dasharray': dashes }),
    meaning: VERDICT_WORDS[verdict].meaning,
  });
  const box = (text: string, fill: string, rx: number): LegendItem =>
    markKey(text, [shape('rect', { x: -7, y: -5, width: 14, height: 10, rx, fill })]);
  const items = [
    of === 'orient'
      ? { ...rampKey('LEO.NB.OCA', scaleTop(highestOca), ramp), meaning: GLOSSARY.oca }
      : rampKey('−log10 p of the call', scaleTop(highestOca), ramp),
    of === 'orient' && drawn(({ verdict }) => verdict === 'supported') && line('supported'),
    drawn(({ verdict }) => verdict === 'suggestive') && line('suggestive', DASHES.join(' ')),
    drawn(({ verdict }) => !isArrow(verdict)) && lineKey('No direction', 'var(--plain)', { 'stroke-width': 1.5 }),
    drawn(({ verdict, r }) => isArrow(verdict) && r < 0) && markKey('Lowers its target', LOWERS),
    drawn(({ onCycle }) => onCycle) && {
      ...markKey('On a cycle', ON_CYCLE),
      meaning: 'These arrows lead back to where they start: feedback, or at least one wrong direction.',
    },
    anchors.length > 0 && box('Anchor', 'var(--hover)', 0),
    nodes.some(({ hiddenEdges }) => hiddenEdges > 0) &&
      markKey('Edges not drawn', [label('+9', 0, 0, 11, { 'text-anchor': 'middle', 'font-weight': 'bold' })]),
    ...Array.from(groupColours(network), ([group, colour]) => box(group, colour, 5)),
    ...(overlay ? statusKeys(overlay) : []),
  ];
  return items.filter((item) => item !== false);
}
