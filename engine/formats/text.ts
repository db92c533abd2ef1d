import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252'];

/** The whole file is examined, because its only accent may be on the last line. */
export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length || 1 });
  return iconv.decode(bytes, encoding ?? 'utf-8');
}
