// The chromosomes laid end to end on one axis, from 0 to 1.
import * as Plot from '@observablehq/plot';
import { lineKey, type LegendItem } from '../../engine/figures/legend.ts';
import type { ScanInfo } from '../../preload/contract.ts';

export interface Position {
  chr: string;
  pos: number;
  x: number;
}

interface Span {
  name: string;
  start: number;
  end: number;
}

/** The frame of a plot along the genome, whose other axis runs from 0 to `top`. */
export function genomeFrame(spans: Span[], y: Plot.ScaleOptions, top: number, marks: Plot.Markish[]): Plot.PlotOptions {
  const bands = spans.filter((_, i) => i % 2 === 0);
  return {
    marginBottom: 22,
    x: { domain: [0, 1], axis: null },
    y: { domain: [0, top], labelArrow: 'none', ...y },
    marks: [
      Plot.rect(bands, { x1: 'start', x2: 'end', y1: 0, y2: top, fill: 'var(--panel)' }),
      Plot.text(spans, { x: ({ start, end }) => (start + end) / 2, text: 'name', frameAnchor: 'bottom', dy: 15 }),
      ...marks,
    ],
  };
}

export class GenomeAxis {
  /** Every scanned position, by its number. */
  readonly positions: Position[];
  private readonly spans = new Map<string, Span & { first: number }>();
  private readonly length: number;

  constructor(layout: ScanInfo['layout']) {
    const lengths = layout.map(({ at }) => at.at(-1)! - at[0]);
    const gap = Math.max(1, lengths.reduce((sum, length) => sum + length, 0) / 250);
    this.length = lengths.reduce((sum, length) => sum + length + gap, 0);
    let start = 0;
    for (const [i, { chr, at }] of layout.entries()) {
      const end = start + (lengths[i] + gap) / this.length;
      this.spans.set(chr, { name: chr, first: at[0] - gap / 2, start, end });
      start = end;
    }
    this.positions = layout.flatMap(({ chr, at }) => at.map((pos) => ({ chr, pos, x: this.x(chr, pos) })));
  }

  /** NaN, which is not drawn, on a chromosome that was not scanned. A gene beyond the last marker sits at the end. */
  x(chr: string | null | undefined, pos: number | null | undefined): number {
    const span = this.spans.get(chr ?? '');
    if (!span) return NaN;
    return Math.min(span.end, span.start + Math.max(0, (pos ?? NaN) - span.first) / this.length);
  }

  plot(y: Plot.ScaleOptions, top: number, marks: Plot.Markish[]): Plot.PlotOptions {
    return genomeFrame([...this.spans.values()], y, top, marks);
  }

  /** Ticks that name the chromosomes, for a plot with the genome on both axes. */
  get chromosomeTicks(): Plot.ScaleOptions {
    const names = new Map([...this.spans.values()].map(({ name, start, end }) => [(start + end) / 2, name]));
    return { ticks: [...names.keys()], tickFormat: (middle: number) => names.get(middle), tickSize: 0 };
  }
}

export function thresholdLine(at: number): Plot.Markish {
  return Plot.ruleY([at], { stroke: 'var(--soft)', strokeDasharray: '4 3' });
}

export function thresholdKey(text = 'Genome-wide threshold'): LegendItem {
  return lineKey(text, 'var(--soft)', { 'stroke-dasharray': '4 3', 'stroke-width': 1 });
}
