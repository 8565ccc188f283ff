/** What makes up one model. `huangye model pull` leaves it in the folder, as `huangye-model.json`. */
export interface Release {
  name: string;
  revision: string;
  files: Record<string, { bytes: number; sha256: string }>;
}

export const DEFAULT_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2";

/** The models that can be had by name, each pinned to what was measured. All are under the Apache 2.0 licence. */
export const releases: Release[] = [
  {
    name: DEFAULT_MODEL,
    revision: "d0638e6c9b1f30388df3fd3187951b547c422883",
    files: {
      "config.json": {
        bytes: 1_216,
        sha256: "de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc",
      },
      "tokenizer.json": {
        bytes: 25_301_672,
        sha256: "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f",
      },
      "tokenizer_config.json": {
        bytes: 12_860,
        sha256: "6ed69389e30a8ecabfce2f9ebcdf0c908b34056f24d994340f2f216521c057d5",
      },
      "1_Pooling/config.json": {
        bytes: 313,
        sha256: "8bc5c9a40814fcf48d2fbe7cfeff4bee6736c3c2a823ba0ce098985c59d12ab7",
      },
      "model.safetensors": {
        bytes: 194_889_568,
        sha256: "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be",
      },
    },
  },
  {
    name: "ibm-granite/granite-embedding-107m-multilingual",
    revision: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    files: {
      "config.json": {
        bytes: 697,
        sha256: "aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf",
      },
      "tokenizer.json": {
        bytes: 9_081_382,
        sha256: "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78",
      },
      "tokenizer_config.json": {
        bytes: 462,
        sha256: "740c9d63e16f34a7915b4c2be299db105d1fd2e6753f2a981769a353f8902280",
      },
      "1_Pooling/config.json": {
        bytes: 191,
        sha256: "7fae3727656cff4a760964a58f1e4b31695c97c75d2e26346df32a87d494bbca",
      },
      "model.safetensors": {
        bytes: 214_000_232,
        sha256: "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
      },
    },
  },
];
