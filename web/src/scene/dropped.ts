// The files of a drop or of a picker, with their paths.

export interface Dropped {
  /** From the folder that was dropped, whose own name comes first. A file that came alone has only its name. */
  path: string;
  file: File;
}

/** What has nothing to do with a level, however deep it goes. */
const isPassedOver = (folder: string) => folder.startsWith(".") || folder === "node_modules";

export function pickedFiles(list: Iterable<File>): Dropped[] {
  return [...list]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !path.split("/").slice(1, -1).some(isPassedOver));
}

async function filesOf(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Dropped[][] = [];
  // A folder is listed in pages, of which the last is empty.
  for (;;) {
    const page = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (page.length === 0) return files.flat();
    files.push(...(await Promise.all(page.filter((each) => each.isFile || !isPassedOver(each.name)).map(filesOf))));
  }
}

/** It must be called while the event lasts. */
export async function droppedFiles({ items }: DataTransfer): Promise<Dropped[]> {
  const lists = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesOf(entry) : pickedFiles(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}
