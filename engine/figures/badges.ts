// The marks on an edge or a cell, centred on 0, 0. They differ in shape and fill, so they survive greyscale.
import { shape, type Shape } from './svg.ts';

const stroke = { fill: 'none', 'stroke-width': 1.7, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
const ring = (colour: string): Shape => shape('circle', { r: 6.5, fill: 'var(--page)', stroke: colour });

/** By status: for, against, silent. An untested arrow has none. */
export const STATUS_BADGES: Shape[][] = [
  [
    shape('circle', { r: 7, fill: 'var(--text)', stroke: 'var(--page)' }),
    shape('path', { d: 'M-3.2 0.2-1 2.6 3.2-2.6', ...stroke, stroke: 'var(--page)' }),
  ],
  [
    shape('rect', { x: -6.5, y: -6.5, width: 13, height: 13, fill: 'var(--bad)', stroke: 'var(--page)' }),
    shape('path', { d: 'M-3-3 3 3M3-3-3 3', ...stroke, stroke: 'var(--page)' }),
  ],
  [shape('path', { d: 'M0-6 6 0 0 6-6 0Z', fill: 'var(--page)', stroke: 'var(--node)', 'stroke-width': 1.2 })],
  [],
];
/** The same as letters, for Cytoscape's edge labels and for tables. */
export const STATUS_SIGNS = ['✓', '✕', '◇', ''];

export const LOWERS = [ring('var(--node)'), shape('path', { d: 'M-3 0H3', ...stroke, stroke: 'var(--text)' })];
export const ON_CYCLE = [
  ring('var(--second)'),
  shape('path', {
    d: 'M3 1A3.2 3.2 0 1 1 2-2.5M2.6-4.2V-1.8H0.2',
    ...stroke,
    'stroke-width': 1.2,
    stroke: 'var(--second)',
  }),
];
