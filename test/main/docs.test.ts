// The manual must keep up with the program.
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fixtures, root, run } from '../support/files.ts';
import { sql } from '../support/projects.ts';

const pages = readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const read = (page) => readFileSync(join(root, page), 'utf8');
const html = (page) => new Marked(gfmHeadingId()).parse(read(page)) as string;
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const sample = join(fixtures, 'projects', 'format-1.lodestone');

test.each(['README.md', 'CHANGELOG.md', ...pages])('every link in %s leads somewhere', (page) => {
  const broken = found(html(page), /(?:href|src)="([^"]+)"/g).filter((link) => {
    const [file, heading] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(root, target)) || (heading && !html(target).includes(`id="${heading}"`));
  });
  expect(broken).toEqual([]);
});

test("the README's table, which the app's contents come from, lists every page", () => {
  expect(found(read('README.md'), /^\| \[.*?\]\((.*?)\)/gm).sort()).toEqual(pages.sort());
});

test('every command is in the manual, and the manual names no flag that does not exist', () => {
  const commands = found(run('--help').split('Commands:')[1], /^ {2}(?!help)([a-z-]+)/gm);
  expect(commands.length).toBeGreaterThan(20);
  expect(commands.filter((name) => !new RegExp(`\`${name}[ \`]`).test(read('docs/command-line.md')))).toEqual([]);
  const flags = new Set(commands.flatMap((name) => found(run(name, '--help'), /(--[a-z][a-z-]*)/g)));
  const userPages = pages.filter((page) => !/development|installing/.test(page));
  const named = userPages.flatMap((page) => found(read(page).replace(/^sbatch .*/m, ''), /[ `[](--[a-z][a-z-]*)/g));
  expect(named.filter((flag) => !flags.has(flag))).toEqual([]);
});

test('every table is described, and the query shown works', () => {
  const page = read('docs/project-file.md');
  const tables = sql(sample, "SELECT name FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'").flat();
  expect(tables.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
  expect(sql(sample, found(page, /"\s*(SELECT[^"]+)"/g)[0]).length).toBeGreaterThan(0);
});
