// Pictures as plain trees, which the window draws and exports write out. Text in them is never markup.
import { onPaper } from './palette.ts';

export interface Shape {
  tag: string;
  /** Colours may be the theme's variables, such as var(--text). */
  attributes: Partial<Record<string, string | number>>;
  children: Shape[] | string;
}

/** A picture with its size in pixels, at 96 an inch. */
export interface Picture {
  shapes: Shape[];
  width: number;
  height: number;
}

export function shape(tag: string, attributes: Shape['attributes'], children: Shape['children'] = []): Shape {
  return { tag, attributes, children };
}

/** Centred on y by an offset, since drawing programs disagree about dominant-baseline. */
export function label(text: string, x: number, y: number, size: number, more: Shape['attributes'] = {}): Shape {
  return shape('text', { x, y: y + 0.35 * size, 'font-size': size, fill: 'var(--text)', ...more }, text);
}

/** Near enough for Arial and Inter, with no font at hand. */
export function textWidth(text: string, size: number): number {
  const emOf = (letter: string): number => {
    if (/[ilj.,:;'|!\s()/ftr1-]/.test(letter)) return /[1r-]/.test(letter) ? 0.48 : 0.31;
    return /[mwMW@%…\u2e80-\uffff]/.test(letter) ? 0.95 : /\p{Lu}/u.test(letter) ? 0.7 : 0.58;
  };
  return size * Array.from(text, emOf).reduce((sum, em) => sum + em, 0);
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML has no way at all to write most control characters. */
export function escapeXml(text: string): string {
  return text
    .replace(/[&<>"]/g, (special) => ENTITIES[special])
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

function toXml({ tag, attributes, children }: Shape): string {
  const written = Object.entries(attributes).flatMap(([name, value]) => {
    if (value === undefined) return [];
    return ` ${name}="${typeof value === 'number' ? Number(value.toFixed(2)) : escapeXml(onPaper(value))}"`;
  });
  return `<${tag}${written.join('')}>${typeof children === 'string' ? escapeXml(children) : children.map(toXml).join('\n')}</${tag}>`;
}

export function moved(shapes: Shape[], x: number, y: number): Shape {
  return shape('g', { transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})` }, shapes);
}

/** A page's proportions, in the units of a layout. */
export const PAGE_FRAME = { width: 660, height: 660 };
export const FIGURE_WIDTH_MM = { least: 20, usual: 174, most: 1000 };

/** A file on white, in a font that every computer and journal has. */
export function svgDocument({ shapes, width, height }: Picture, widthMm: number): string {
  const page = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: `${widthMm}mm`,
    height: `${((widthMm * height) / width).toFixed(2)}mm`,
    viewBox: `0 0 ${width.toFixed(2)} ${height.toFixed(2)}`,
    'font-family': 'Arial, Helvetica, sans-serif',
  };
  return `${toXml(shape('svg', page, [shape('rect', { width, height, fill: 'var(--page)' }), ...shapes]))}\n`;
}
