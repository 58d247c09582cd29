export type AlignCode = "quoted-number";
