// Turns a plot on the page into a picture that stands alone: in the light theme, with every style written out.
import { shape, type Picture, type Shape } from '../../engine/figures/svg.ts';

const STYLES = [
  ...[
    'fill',
    'fill-opacity',
    'stroke',
    'stroke-width',
    'stroke-opacity',
    'stroke-dasharray',
    'stroke-linecap',
    'stroke-linejoin',
  ],
  ...['font-size', 'font-weight', 'text-anchor'],
];
const LEFT_OUT =
  /^(class|style|role|aria-.*|data-.*|font-family|font-variant|pointer-events|paint-order|dominant-baseline)$/;

function shapesOf(element: Element, inherited: CSSStyleDeclaration | null): Shape[] {
  if (element.tagName === 'style' || element.tagName === 'title') return [];
  const style = getComputedStyle(element);
  const attributes: Shape['attributes'] = {};
  for (const { name, value } of element.attributes)
    if (!LEFT_OUT.test(name) && !STYLES.includes(name)) attributes[name] = value;
  for (const name of STYLES) {
    const value = style.getPropertyValue(name);
    if (value !== inherited?.getPropertyValue(name)) attributes[name] = value.replaceAll('px', '');
  }
  attributes.fill = element.getAttribute('data-paper-fill') ?? attributes.fill;
  if (style.dominantBaseline === 'central') attributes.dy = '0.35em';
  const parts = [...element.children].flatMap((child) => shapesOf(child, style));
  const text = [...element.childNodes]
    .map((node) => (node instanceof Text ? node.data : ''))
    .join('')
    .trim();
  const children = parts.length > 0 || !/^(text|tspan)$/.test(element.tagName) ? parts : text;
  // Drawing programs ignore paint-order, and would paint a label's halo over it. So the halo goes first, as a copy.
  if (element.tagName !== 'text' || style.stroke === 'none') return [shape(element.tagName, attributes, children)];
  return [attributes, { ...attributes, stroke: 'none' }].map((own) => shape('text', own, children));
}

export function pictureOf(svg: SVGSVGElement): Picture {
  const paper = document.body.appendChild(Object.assign(document.createElement('div'), { className: 'paper' }));
  try {
    const copy = paper.appendChild(svg.cloneNode(true) as SVGSVGElement);
    const { x, y, width, height } = copy.getBBox();
    const [{ attributes, children }] = shapesOf(copy, null);
    const styles = Object.fromEntries(STYLES.map((name) => [name, attributes[name]]));
    return { shapes: [shape('g', { ...styles, transform: `translate(${-x} ${-y})` }, children)], width, height };
  } finally {
    paper.remove();
  }
}

/** The bytes of a PNG, in base64. */
export async function pngOf(svg: string, width: number, height: number): Promise<string> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d', { alpha: false })!.drawImage(image, 0, 0, width, height);
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((done) => (reader.onloadend = done));
  return (reader.result as string).split(',')[1];
}
