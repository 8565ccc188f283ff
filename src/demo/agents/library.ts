import type { CampusAgent } from "../campus-agent.js";

const books = [
  { title: "Distributed Systems in Small Steps", subject: "distributed systems", shelf: "3F-12", copies: 2 },
  { title: "When Clocks Disagree", subject: "distributed systems", shelf: "3F-14", copies: 0 },
  { title: "Machine Learning by Hand", subject: "machine learning", shelf: "3F-20", copies: 4 },
  { title: "A Picture Book of Matrices", subject: "linear algebra", shelf: "2F-03", copies: 1 },
  { title: "Evenings with the Tang Poets", subject: "poetry", shelf: "4F-08", copies: 3 },
];

export const library: CampusAgent = {
  name: "Library Desk",
  description: "Looks up books in the campus library and says whether you can borrow them.",
  skill: {
    id: "find-book",
    name: "Find a book",
    description:
      "Searches the library catalogue by title or subject, and gives the shelf and the copies left.",
    tags: ["library", "books", "borrow", "catalogue"],
    examples: ["Does the library have a book on linear algebra?", "Can I borrow a book about poetry?"],
  },
  answer(request) {
    const mentions = (phrase: string) => request.toLowerCase().includes(phrase.toLowerCase());
    const found = books.filter(({ title, subject }) => mentions(title) || mentions(subject));
    if (found.length === 0) {
      const subjects = new Set(books.map(({ subject }) => subject));
      return `We have nothing on that. Our subjects are ${new Intl.ListFormat("en").format(subjects)}.`;
    }
    const lines = found.map(
      ({ title, shelf, copies }) =>
        `- ${title}: ${copies > 0 ? `${copies} on shelf ${shelf}` : "all on loan"}`,
    );
    return [
      `The catalogue has ${found.length === 1 ? "one title" : `${found.length} titles`}:`,
      ...lines,
    ].join("\n");
  },
};
