// Everything that keeps the window offline and unprivileged, in one place. All of it denies by default.
import { app, protocol, session, type WebPreferences } from 'electron';
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

export const APP_ORIGIN = 'lodestone://app';

export const UNPRIVILEGED: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
  devTools: !app.isPackaged,
};

// Cytoscape and the plots set styles inline; scripts stay strict.
const CONTENT_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'";
const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

/** Must run before the app is ready. */
export function lockDownEarly(): void {
  // Chromium would otherwise search the local network for a proxy, and may look up names ahead of any request.
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  protocol.registerSchemesAsPrivileged([{ scheme: 'lodestone', privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
  app.on('session-created', (created) => {
    // The spellchecker would fetch its dictionaries from the internet.
    created.setSpellCheckerLanguages([]);
    created.setSpellCheckerEnabled(false);
  });
}

const madePages = new Map<string, string>();

/** Serves a page that was made here, under the same policy as the app's own, for as long as `load` takes. */
export async function withPage(
  content: string,
  type: 'html' | 'txt',
  load: (url: string) => Promise<void>,
): Promise<void> {
  const path = `/${randomUUID()}.${type}`;
  madePages.set(path, content);
  await load(APP_ORIGIN + path).finally(() => madePages.delete(path));
}

export function lockDownSession(pagesFolder: string): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(`${APP_ORIGIN}/`) }));
  protocol.handle('lodestone', async ({ url }) => {
    // The URL parser has resolved any "..", and the path is not decoded, so it cannot leave the folder.
    const { pathname } = new URL(url);
    const headers = {
      'content-type': CONTENT_TYPES[extname(pathname)] ?? 'text/plain; charset=utf-8',
      'content-security-policy': CONTENT_POLICY,
    };
    if (madePages.has(pathname)) return new Response(madePages.get(pathname), { headers });
    return readFile(join(pagesFolder, pathname)).then(
      (body) => new Response(body, { headers }),
      () => new Response(null, { status: 404 }),
    );
  });
}
