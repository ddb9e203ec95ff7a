declare module "*?shown" {
  const code: string;
  export default code;
}
