import { BARS } from '../words/verdicts.ts';
import { STATUS_WORDS, STATUSES, type ValidationKind } from '../words/validation.ts';
import { STATUS_BADGES } from './badges.ts';
import { rampColour, scalePosition } from './palette.ts';
import { label, moved, shape, textWidth, type Picture, type Shape } from './svg.ts';

/** A swatch, drawn from x = 0 and around y = 0, and what it means. */
export interface LegendItem {
  swatch: Shape[];
  width: number;
  text: string;
  /** Shown on hover. */
  meaning?: string;
}

const FONT = 11;
const ROW = 22;

export function lineKey(text: string, stroke: string, more: Shape['attributes'] = {}): LegendItem {
  return { text, width: 26, swatch: [shape('path', { d: 'M0 0H26', stroke, 'stroke-width': 2, ...more })] };
}

export function markKey(text: string, shapes: Shape[]): LegendItem {
  return { text, width: shapes.length > 0 ? 15 : 0, swatch: [moved(shapes, 7.5, 0)] };
}

const SYMBOLS = {
  circle: 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0',
  square: 'M-3.2-3.2h6.4v6.4h-6.4Z',
  triangle: 'M0-4.2 4.2 3.2H-4.2Z',
  cross: 'M-1.3-4h2.6v2.7H4v2.6H1.3V4h-2.6V1.3H-4v-2.6h2.7Z',
};
export type DotSymbol = keyof typeof SYMBOLS;

export function dotKey(text: string, fill: string, symbol: DotSymbol = 'circle'): LegendItem {
  return markKey(text, [shape('path', { d: SYMBOLS[symbol], fill })]);
}

export function rampKey(text: string, top: number, ramp: string): LegendItem {
  const [length, steps] = [120, 30];
  const ticks = [BARS.oca, ...[1, 3, 10, 30].filter((tick) => scalePosition(tick, top) < 0.8), top];
  const bands = Array.from({ length: steps }, (_, i) =>
    shape('rect', {
      x: 7 + (i * length) / steps,
      y: -8,
      width: length / steps + 0.5,
      height: 7,
      fill: rampColour(i / (steps - 1), ramp),
    }),
  );
  const numbers = ticks.map((tick) =>
    label(String(tick), 7 + length * scalePosition(tick, top), 6, 10, { 'text-anchor': 'middle', fill: 'var(--soft)' }),
  );
  return { text, width: length + 14, swatch: [...bands, ...numbers] };
}

export function statusKeys({ title, kind }: { title: string; kind: ValidationKind }): LegendItem[] {
  const keys = STATUSES[kind].map((status, i) => {
    const { label: text, meaning } = STATUS_WORDS[status];
    return { ...markKey(i === 3 ? `No mark: ${text.toLowerCase()}` : text, STATUS_BADGES[i]), meaning };
  });
  return [markKey(`${title.length > 48 ? `${title.slice(0, 47)}…` : title}:`, []), ...keys];
}

const MARGIN = 10;
const LEAST_WIDTH = 380;

/** The picture with a margin, and with its legend in rows beneath. An item with no swatch and a colon starts a row. */
export function withLegend(picture: Picture, items: LegendItem[], title?: string): Picture {
  const width = Math.max(picture.width, items.length > 2 ? LEAST_WIDTH : 0, textWidth(title ?? '', 12));
  const top = MARGIN + (title ? ROW : 0);
  let [x, y] = [0, top + picture.height + ROW * 0.75];
  const keys = items.map(({ swatch, width: own, text }) => {
    const indent = own > 0 ? own + 5 : 0;
    const whole = indent + textWidth(text, FONT);
    if (x > 0 && (x + whole > width || text.endsWith(':'))) [x, y] = [0, y + ROW];
    x += whole + 12;
    return moved([...swatch, label(text, indent, 0, FONT)], MARGIN + x - whole - 12, y);
  });
  return {
    shapes: [
      ...(title ? [label(title, MARGIN, MARGIN + 7, 12, { 'font-weight': 'bold' })] : []),
      moved(picture.shapes, MARGIN + (width - picture.width) / 2, top),
      ...keys,
    ],
    width: width + 2 * MARGIN,
    height: (items.length > 0 ? y + ROW / 2 : top + picture.height) + MARGIN,
  };
}

/** A line's key with a symbol in the middle of it. */
export function withDot(line: LegendItem, colour: string, symbol: DotSymbol): LegendItem {
  const dot = dotKey('', colour, symbol).swatch.map((own) => ({
    ...own,
    attributes: { transform: 'translate(13 0)' },
  }));
  return { ...line, swatch: [...line.swatch, ...dot] };
}
