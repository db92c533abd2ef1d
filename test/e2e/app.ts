// The real app under Playwright. Controls are found by role and label, so these also check that they have them.
import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test';
import { extname, join } from 'node:path';

const root = join(import.meta.dirname, '..', '..');
const PACKAGED = {
  linux: 'dist/linux-unpacked/lodestone',
  win32: 'dist/win-unpacked/Lodestone.exe',
  darwin: `dist/mac${process.arch === 'arm64' ? '-arm64' : ''}/Lodestone.app/Contents/MacOS/Lodestone`,
};

const FORMATS = { '.csv': /^CSV/, '.xlsx': /^Excel/, '.graphml': /^GraphML/, '.txt': /^Methods/ };

export function executable(packaged: boolean) {
  return packaged ? join(root, PACKAGED[process.platform]) : process.env.LODESTONE_ELECTRON;
}

export class App {
  electron: ElectronApplication;
  page: Page;
  errors: string[] = [];

  constructor(electron, page) {
    this.electron = electron;
    this.page = page;
    page.setDefaultTimeout(30_000);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** `home` holds everything that the app keeps between launches. */
  static async launch(home: string, { packaged = false, open = [] as string[], through = undefined as string } = {}) {
    const electron = await _electron.launch({
      executablePath: through ?? executable(packaged),
      cwd: home,
      args: [...(packaged ? [] : [root]), `--user-data-dir=${join(home, 'settings')}`, ...open],
    });
    return new App(electron, await electron.firstWindow());
  }

  async quit() {
    await this.electron.close();
    expect(this.errors).toEqual([]);
  }

  async kill() {
    const closed = this.electron.waitForEvent('close');
    process.kill(await this.electron.evaluate(() => process.pid), 'SIGKILL');
    await closed;
  }

  resize(width: number, height: number) {
    return this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(size[0], size[1]),
      [width, height],
    );
  }

  /** An item of the native menu. */
  menu(label: string) {
    return this.electron.evaluate(({ Menu }, label) => {
      const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
      items.find((item) => item.label === label).click();
    }, label);
  }

  go(place: string | RegExp) {
    return this.page
      .getByRole('navigation', { name: 'Project' })
      .getByRole('button', { name: typeof place === 'string' ? new RegExp(`^${place}`) : place })
      .click();
  }

  async onAnalysis(action: string) {
    await this.button('This analysis').click();
    await this.page
      .getByRole('banner')
      .getByRole('button', { name: new RegExp(`^${action}`) })
      .click();
  }

  async addNote(text: string, author: string) {
    await this.button('+ Add a note').click();
    await this.page.getByLabel('Note', { exact: true }).fill(text);
    await this.page.getByLabel('Your name').fill(author);
    await this.page.getByRole('complementary').getByRole('button', { name: 'Save' }).click();
    await expect(this.page.getByRole('article')).toContainText(text);
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Native dialogs cannot be clicked, so they are told their answer. */
  async answerSaveDialog(filePath: string) {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath });
    }, filePath);
  }

  async chooseFiles(button: string, filePaths: string[]) {
    await this.electron.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths });
    }, filePaths);
    await this.button(button).click();
  }

  async createProject(path: string) {
    await this.answerSaveDialog(path);
    await this.button('Create the project…').click();
    await expect(this.button('+ New analysis')).toBeVisible();
  }

  async openExample() {
    await this.button('Open the example').click();
    await expect(this.rows.first()).toBeVisible({ timeout: 30_000 });
  }

  async ask(question: string) {
    await this.button('+ New analysis').click();
    await this.page.getByRole('radio', { name: question }).check();
  }

  async pick(label: string, name: string) {
    const field = this.page.getByRole('combobox', { name: label, exact: true }).last();
    await field.fill(name);
    await field.press('Enter');
    await expect(this.page.getByRole('listbox')).toBeHidden();
  }

  async paste(label: string, text: string) {
    await this.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), text);
    await this.page.getByRole('combobox', { name: label, exact: true }).press('ControlOrMeta+V');
    await expect(
      this.page.getByRole('group', { name: label, exact: true }).getByRole('listitem').first(),
    ).toBeVisible();
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name, exact: true });
  }

  async run(title: string | RegExp) {
    await this.button('Run').click();
    await expect(this.page.getByRole('main', { name: title })).toBeVisible({ timeout: 120_000 });
  }

  get rows() {
    return this.page.getByRole('grid', { name: 'Edges' }).locator('tbody tr');
  }

  row(source: string, target: string) {
    const cell = (column, name) =>
      this.page.locator(`td:nth-child(${column})`).and(this.page.getByTitle(name, { exact: true }));
    return this.rows.filter({ has: cell(1, source) }).filter({ has: cell(2, target) });
  }

  get evidence() {
    return this.page.getByRole('complementary', { name: 'Evidence' });
  }

  /** What is really on the canvas, with each element's place on the screen. */
  async drawn() {
    const canvas = this.page.getByRole('img', { name: /^A network/ });
    await expect(canvas.locator('..')).toHaveAttribute('aria-busy', 'false');
    return canvas.evaluate((container) => {
      const cy = container['_cyreg'].cy;
      const { x, y } = container.getBoundingClientRect();
      const onScreen = (point) => ({ x: x + point.x, y: y + point.y });
      const name = (node) => node.data('label').replace(/ {2}\+[\d,]+$/, '');
      return {
        zoom: cy.zoom(),
        nodes: cy
          .nodes()
          .map((node) => ({ name: name(node), position: node.position(), at: onScreen(node.renderedPosition()) })),
        edges: cy.edges(':visible').map((edge) => ({
          name: `${name(edge.source())} → ${name(edge.target())}`,
          colour: edge.style('line-color'),
          sign: edge.data('sign'),
          line: edge.style('line-style'),
          at: onScreen(edge.renderedMidpoint()),
        })),
      };
    });
  }

  async edgeNames() {
    return (await this.drawn()).edges.map(({ name }) => name).sort();
  }

  /** Waits for the picture to hold still: Cytoscape refits it 100 ms after its frame last changed size. */
  async placeOf(kind: 'nodes' | 'edges', name: string): Promise<[number, number]> {
    const read = async () => (await this.drawn())[kind].find((element) => element.name === name).at;
    let at = await read();
    await expect(async () => {
      const before = at;
      await this.page.waitForTimeout(200);
      at = await read();
      expect(at).toEqual(before);
    }).toPass();
    return [at.x, at.y];
  }

  /** With the dialog of a figure open. */
  async saveFigure(path: string) {
    await this.answerSaveDialog(path);
    const dialog = this.page.getByRole('dialog', { name: 'Export this figure' });
    await dialog.getByLabel('Format').selectOption(path.slice(-3));
    await dialog.getByRole('button', { name: 'Export…' }).click();
    await expect(dialog).toBeHidden();
  }

  async exportTo(path: string, rows?: RegExp) {
    await this.answerSaveDialog(path);
    await this.button('Export…').click();
    const dialog = this.page.getByRole('dialog');
    await dialog.getByRole('radio', { name: FORMATS[extname(path)] }).check();
    if (rows) await dialog.getByRole('radio', { name: rows }).check();
    await dialog.getByRole('button', { name: 'Export…' }).click();
    await expect(this.page.getByText(`Exported to ${path}`)).toBeVisible({ timeout: 240_000 });
  }
}
