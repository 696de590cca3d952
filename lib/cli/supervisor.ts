import { type ChildProcess, type ForkOptions, fork } from "node:child_process";
import { MINUTE, SECOND } from "../base/clock";
import { AppError } from "../base/errors";
import { log } from "../base/log";
import { LEASE } from "../jobs/status";
import { GRACE, PULSE } from "../worker/supervised";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 5 * SECOND;

interface Exit {
  code: number | null;
  signal: string | null;
  stuck: boolean;
}

function describeExit({ code, signal, stuck }: Exit): string {
  if (stuck) return "It had stopped responding.";
  if (signal === "SIGKILL") return "It was killed, which can mean that the server ran out of memory.";
  if (code === 0) return "It was told to stop.";
  return `It crashed (${signal ?? `exit code ${code}`}). The server's log says why.`;
}

/** Keeps one child process running: it is started again when it dies, and killed when it is stuck. */
export class Supervisor {
  private child?: ChildProcess;
  private exited: Promise<unknown> = Promise.resolve();
  private stopping = false;
  private nextStart?: NodeJS.Timeout;
  private pause = FIRST_PAUSE;

  constructor(
    private readonly name: string,
    private readonly script: string,
    private readonly options: ForkOptions & { args?: string[]; onRestart?(cause: string): void } = {},
  ) {}

  /** Settles when the child is ready. One that dies before that is a failure to start. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const child = this.launch();
      child.on("message", (message) => message === "ready" && resolve());
      const problem = { message: `The ${this.name} could not start.`, remedy: "The lines above say why." };
      void this.exited.then(() => reject(new AppError("start-failed", problem)));
    });
  }

  restart(): void {
    this.pause = FIRST_PAUSE;
    this.child?.kill("SIGTERM");
  }

  async stop(): Promise<void> {
    this.stopping = true;
    clearTimeout(this.nextStart);
    this.child?.kill("SIGTERM");
    const force = setTimeout(() => this.child?.kill("SIGKILL"), GRACE + SECOND);
    await this.exited;
    clearTimeout(force);
  }

  private launch(): ChildProcess {
    const { name, script, options } = this;
    // Where there is much memory, V8 lets garbage grow to several times what is in use before it collects any.
    const execArgv = [...process.execArgv, "--heap-growing-percent=30"];
    const child = fork(script, options.args ?? [], { execArgv, ...options });
    const startedAt = Date.now();
    log.debug("process.started", { name, pid: child.pid });
    // Counted rather than timed, so that a machine waking from sleep kills nobody.
    let missedPulses = 0;
    const watchdog = setInterval(() => {
      if (++missedPulses * PULSE <= LEASE) return;
      log.error("process.stuck", { name, pid: child.pid });
      child.kill("SIGKILL");
    }, PULSE);
    child.on("message", () => {
      missedPulses = 0;
    });
    child.on("error", (error) => log.error("process.failed", { name, error }));
    this.child = child;
    this.exited = new Promise((resolve) => {
      child.once("close", (code, signal) => {
        clearInterval(watchdog);
        if (Date.now() - startedAt > MINUTE) this.pause = FIRST_PAUSE;
        if (!this.stopping) this.launchLater({ code, signal, stuck: missedPulses * PULSE > LEASE });
        resolve(undefined);
      });
    });
    return child;
  }

  private launchLater(exit: Exit): void {
    // Ctrl-C reaches the children too, perhaps first, so nothing is said until the pause is over.
    this.nextStart = setTimeout(() => {
      log.warn("process.restarted", { name: this.name, ...exit });
      this.launch();
      this.options.onRestart?.(describeExit(exit));
    }, this.pause);
    this.pause = Math.min(this.pause * 2, LONGEST_PAUSE);
  }
}
