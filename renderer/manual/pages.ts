// The pages under docs/, bundled into the app. The README's table gives their order.
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import readme from '../../README.md?raw';

const texts = import.meta.glob<string>('../../docs/*.md', { query: '?raw', import: 'default', eager: true });
const images = import.meta.glob<string>('../../docs/images/*', { query: '?url', import: 'default', eager: true });

export interface Page {
  name: string;
  title: string;
  text: string;
}

export const PAGES: Page[] = Array.from(
  readme.matchAll(/^\| \[(.+?)\]\(docs\/([\w-]+)\.md\)/gm),
  ([, title, name]) => ({
    name,
    title,
    text: texts[`../../docs/${name}.md`],
  }),
);

/** Links become `#page/heading`. One that would leave the manual is left as its words. */
export function htmlOf({ name, text }: Page): string {
  return new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === 'image') token.href = images[`../../docs/${token.href}`];
    },
    renderer: {
      link({ href, tokens }) {
        const [inside, page = name, heading = ''] = /^(?:([\w-]+)\.md)?(?:#([\w-]+))?$/.exec(href) ?? [];
        const words = this.parser.parseInline(tokens);
        return inside ? `<a href="#${page}/${heading}">${words}</a>` : words;
      },
    },
  }).parse(text, { async: false });
}
