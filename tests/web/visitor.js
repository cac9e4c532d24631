// The built site in a real Chromium, with no GPU. `scripts/web test` runs the tests that use this.

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");

const PROJECT = path.join(__dirname, "..", "..");
const SITE = process.env.UNDERCROFT_SITE ?? path.join(PROJECT, "target", "web");
const PATIENCE = 240_000;
const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"];
const DESKTOP = { viewport: { width: 960, height: 640 } };
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Runs in the page: keeps count of its frames, and of its longest time without answering. */
function watch() {
  const [ask, cancel] = [requestAnimationFrame, cancelAnimationFrame];
  const frames = (window.frameLog = { due: new Set(), drawn: 0, last: 0 });
  window.requestAnimationFrame = (draw) => {
    const frame = ask((time) => {
      draw(time);
      frames.due.delete(frame);
      Object.assign(frames, { drawn: frames.drawn + 1, last: performance.now() });
    });
    frames.due.add(frame);
    return frame;
  };
  window.cancelAnimationFrame = (frame) => (frames.due.delete(frame), cancel(frame));
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) window.freeze = Math.max(window.freeze ?? 0, task.duration);
  }).observe({ entryTypes: ["longtask"] });
}

class Visitor {
  /** Serves the site and opens a tab, both of which last until the test `t` is over. */
  static async arrive(t, { device = DESKTOP, flags = SOFTWARE } = {}) {
    const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", SITE, "0"];
    const server = spawn("python3", serve, { stdio: ["ignore", "pipe", "ignore"] });
    t.after(() => server.kill());
    const [, port] = String(await once(server.stdout, "data")).match(/port (\d+)/);
    const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
    const browser = await chromium.launch({ executablePath, args: flags });
    t.after(() => browser.close());

    const visitor = new Visitor();
    visitor.site = `http://127.0.0.1:${port}/`;
    visitor.folder = fs.mkdtempSync(path.join(os.tmpdir(), "undercroft-"));
    t.after(() => fs.rmSync(visitor.folder, { recursive: true }));
    const page = (visitor.page = await browser.newPage(device));
    visitor.chromium = await page.context().newCDPSession(page);
    page.setDefaultTimeout(PATIENCE);
    await page.addInitScript(watch);
    const errors = (visitor.errors = []);
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    page.on("console", (line) => line.text().includes("ERROR") && errors.push(line.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("request", (asked) => {
      const isOurs = asked.method() === "GET" && asked.url().startsWith(visitor.site);
      if (!isOurs) errors.push(`${asked.method()} ${asked.url()}`);
    });
    page.on("dialog", (question) => question.accept());
    return visitor;
  }

  async open(address = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.site}#${address}`);
    return this.loaded();
  }

  async loaded() {
    await this.page.waitForSelector("#cover", { state: "hidden" });
    return this.rest();
  }

  /** Waits until no more frames are drawn, which also shows that a still viewer draws none. */
  async rest() {
    const isStill = (since) =>
      document.querySelector("#busy").hidden && frameLog.due.size === 0 &&
      performance.now() - Math.max(since, frameLog.last) > 700;
    const now = await this.page.evaluate(() => performance.now());
    await this.page.waitForFunction(isStill, now, { polling: 250 });
    assert.deepEqual(this.errors, []);
    return this.look();
  }

  /** Does `act`, and lets the viewer hear of it before anything else is done. */
  async inAFrame(act) {
    await act();
    const before = await this.page.evaluate(() => frameLog.drawn);
    const isHeard = (before) => frameLog.drawn > before + 1 || frameLog.due.size === 0;
    await this.page.waitForFunction(isHeard, before, { polling: 50 });
  }

  /** The picture on screen. The last one is kept in the target folder, to be seen after a failure. */
  async look(file = path.join(PROJECT, "target", "browser.png")) {
    return PNG.sync.read(await this.page.screenshot({ path: file }));
  }

  async press(key) {
    await this.page.keyboard.press(key);
    return this.rest();
  }

  async click(x, y) {
    await this.inAFrame(() => this.page.mouse.move(x, y));
    await this.page.mouse.click(x, y);
    return this.rest();
  }

  async drag([x, y], [toX, toY]) {
    const { mouse } = this.page;
    for (const step of [() => mouse.move(x, y), () => mouse.down(), () => mouse.move(toX, toY)]) {
      await this.inAFrame(step);
    }
    await mouse.up();
    return this.rest();
  }

  async scroll(at, pixels) {
    await this.inAFrame(() => this.page.mouse.move(...at));
    await this.page.mouse.wheel(0, pixels);
    return this.rest();
  }

  /** Puts fingers down, moves them through the other `poses`, and lifts them. */
  async touch(...poses) {
    const send = (type, pose) => {
      const touchPoints = pose.map(([x, y], id) => ({ x, y, id }));
      return this.chromium.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    for (const [index, pose] of poses.entries()) {
      await this.inAFrame(() => send(index === 0 ? "touchStart" : "touchMove", pose));
    }
    await send("touchEnd", []);
    return this.rest();
  }

  /** Drops files or folders on the page, as from a file manager. */
  async drop(...files) {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await this.chromium.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  /** Clicks a button that opens the browser's own dialog, and chooses a file or a folder in it. */
  async choose(button, file) {
    const asked = this.page.waitForEvent("filechooser");
    await this.inAFrame(() => this.page.mouse.move(...button));
    await this.page.mouse.click(...button);
    await (await asked).setFiles(file);
    await this.page.waitForSelector("#busy");
    return this.rest();
  }

  /** The file that `act` downloads. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const file = path.join(this.folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async saved() {
    const save = async () => {
      await this.press("Control+s");
      const name = this.field("A name");
      if (await name.count()) await name.press("Enter");
    };
    const file = await this.download(save);
    await this.rest();
    return fs.readFileSync(file, "utf8");
  }

  /** The text field that has this hint. */
  field(hint) {
    return this.page.getByPlaceholder(hint, { exact: true });
  }

  /** Exports under a name, whose extension chooses the format. */
  async exported(name) {
    await this.rest();
    await this.press("Control+e");
    await this.field("A name").fill(name);
    return this.download(() => this.field("A name").press("Enter"));
  }

  /** The same without the name of its kit, as the command line writes a layout. */
  async savedLayout() {
    return (await this.saved()).replace(/,\s*"kit": ?\{[^}]*\}/, "");
  }

  address() {
    return this.page.evaluate(() => location.hash.slice(1));
  }

  /** The longest time in milliseconds for which the page did not answer, since this was last asked. */
  freeze() {
    return this.page.evaluate(() => [Math.round(window.freeze ?? 0), (window.freeze = 0)][0]);
  }
}

/** What the desktop's command line prints. */
function undercroft(...args) {
  return execFileSync(process.env.UNDERCROFT, args, { encoding: "utf8", maxBuffer: 1 << 30 });
}

module.exports = { PHONE, PROJECT, Visitor, undercroft };
