// Writes a figure that the window has drawn.
import { BrowserWindow } from 'electron';
import { crc32 } from 'node:zlib';
import type { FigureFile } from '../../preload/contract.ts';
import { UNPRIVILEGED, withPage } from './lockdown.ts';

const MM_AN_INCH = 25.4;

/** A canvas records no resolution, without which a journal would take the picture for 72 dots an inch. */
function withResolution(png: Buffer, dpi: number): Buffer {
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write('pHYs', 4);
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round((1000 * dpi) / MM_AN_INCH), at);
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  const afterHeader = 33;
  return Buffer.concat([png.subarray(0, afterHeader), chunk, png.subarray(afterHeader)]);
}

/** One page of the figure's own size, with its text as text. */
async function pdfOf({ content, widthMm, heightMm }: FigureFile): Promise<Buffer> {
  const style = `@page { size: ${widthMm}mm ${heightMm}mm; margin: 0 } body { margin: 0 } svg { position: fixed }`;
  const page = `<!doctype html><meta charset="utf-8"><title>Figure</title><style>${style}</style>${content}`;
  const window = new BrowserWindow({ show: false, webPreferences: { ...UNPRIVILEGED, javascript: false } });
  try {
    await withPage(page, 'html', (url) => window.loadURL(url));
    return await window.webContents.printToPDF({ preferCSSPageSize: true, printBackground: true, pageRanges: '1' });
  } finally {
    window.destroy();
  }
}

export async function figureBytes(figure: FigureFile): Promise<Buffer> {
  if (figure.format === 'pdf') return pdfOf(figure);
  return figure.format === 'png'
    ? withResolution(Buffer.from(figure.content, 'base64'), figure.dpi)
    : Buffer.from(figure.content);
}
