// The licences of everything that ships: what Vite bundled, and the packages that are installed beside it.
import { existsSync, globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.ts';

interface Notice {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

/** Neither passes through the bundler as a module: one is a font, and the other's runtime is compiled into the kernel. */
const ALSO_SHIPPED = ['node_modules/@fontsource-variable/inter', 'node_modules/assemblyscript'];

const HEADING = `Lodestone includes the following software, each under its own licence.
The desktop app also carries Electron and Chromium, whose licences are in the files beside its program.`;

function readJson<T>(...path: string[]): T {
  return JSON.parse(readFileSync(join(root, ...path), 'utf8')) as T;
}

function noticeOf(folder: string): Notice {
  const { name, version, license } = readJson<Notice & { license?: string }>(folder, 'package.json');
  const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const text = files.map((file) => readFileSync(join(root, folder, file), 'utf8').trim()).join('\n\n');
  return { name, version, identifier: license, text };
}

export function writeNotices(): void {
  const lists = globSync('out/*/licences.json', { cwd: root });
  const { packages } = readJson<{ packages: Record<string, { dev?: boolean }> }>('package-lock.json');
  const installed = Object.keys(packages).filter((path) => path && !packages[path].dev && existsSync(join(root, path)));
  const notices = [
    ...lists.flatMap((list) => readJson<Notice[]>(list)),
    ...[...installed, ...ALSO_SHIPPED].map(noticeOf),
  ];
  const sections = [
    ...Map.groupBy(notices, ({ identifier, text }) => text || `Licence: ${identifier ?? 'not stated'}`),
  ].map(
    ([text, own]) =>
      `${[...new Set(own.map(({ name, version }) => `${name} ${version}`))].sort().join('\n')}\n\n${text}`,
  );
  writeFileSync(
    join(root, 'out', 'THIRD-PARTY-NOTICES.txt'),
    `${[HEADING, ...sections.sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`,
  );
  for (const list of lists) rmSync(join(root, list));
}
