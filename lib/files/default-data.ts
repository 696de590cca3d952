import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { AppError, errorCode } from "../base/errors";
import { appFolder, dataFolder } from "../base/folders";

function userDataFolder(): string {
  if (process.platform === "darwin") return path.join(os.homedir(), "Library", "Application Support");
  if (process.platform === "win32") return process.env.LOCALAPPDATA || path.join(os.homedir(), "AppData", "Local");
  return process.env.XDG_DATA_HOME || path.join(os.homedir(), ".local", "share");
}

export function isCheckout(): boolean {
  return fs.existsSync(appFolder("prisma/schema"));
}

/** A checkout keeps its data inside itself. An installed package must not, since an upgrade replaces it. */
export function defaultDataFolder(): string {
  return isCheckout() ? appFolder("data") : path.join(userDataFolder(), "mapwright");
}

function isUnreadable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.R_OK);
    return false;
  } catch (error) {
    return errorCode(error) === "EACCES";
  }
}

export function checkDataFolder(): void {
  if (fs.existsSync(dataFolder()) && !fs.statSync(dataFolder()).isDirectory()) {
    const remedy = "Name a folder with --data or MAPWRIGHT_DATA.";
    throw new AppError("bad-data-folder", { message: `${dataFolder()} is not a folder.`, remedy });
  }
  if (isUnreadable(dataFolder("mapwright.db"))) {
    const message = `This account may not read the database in ${dataFolder()}.`;
    throw new AppError("bad-data-folder", { message, remedy: "Run the command as the account that owns it." });
  }
}
