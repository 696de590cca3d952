import { spawnSync } from "node:child_process";

/** What node-gyp needs, each with the names that it may go by. */
const TOOLS = {
  python3: [process.env.PYTHON, "python3", "python"],
  make: [process.env.MAKE, "make"],
  "a C++ compiler (g++)": [process.env.CXX, "g++", "c++"],
};

const INSTALLERS = {
  "apt-get": "sudo apt-get install -y python3 make g++",
  dnf: "sudo dnf install -y python3 make gcc-c++",
  apk: "apk add python3 make g++",
  pacman: "sudo pacman -S --needed python make gcc",
  zypper: "sudo zypper install python3 make gcc-c++",
};

const works = (program) => program !== undefined && spawnSync(program, ["--version"], { stdio: "ignore" }).status === 0;

export function missingCompilerTools() {
  return Object.keys(TOOLS).filter((tool) => !TOOLS[tool].some(works));
}

function installCommand() {
  if (process.platform === "darwin") return "xcode-select --install";
  if (process.platform === "win32") return "choco install python visualstudio2022-workload-vctools -y";
  return INSTALLERS[Object.keys(INSTALLERS).find(works) ?? "apt-get"];
}

export function compilerAdvice(missing) {
  const lacks = new Intl.ListFormat("en-GB").format(missing);
  return `The SQLite driver has to be compiled, and this machine lacks ${lacks}. Run this, then try again:\n\n    ${installCommand()}`;
}
