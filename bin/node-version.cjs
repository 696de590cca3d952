// Ends the process on a Node that is too old, which must get this far: use no syntax that Node 12 lacks.
const [major, minor] = process.versions.node.split(".").map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Mapwright needs Node.js 24, 22 from 22.12 on, or 20 from 20.19 on, and this is ${process.versions.node}.`,
  );
  process.exit(1);
}
