// The paper of a mock exam: drawing its items, and adding up its marks. Nothing here touches the page.

const MARKS_FOR_A_QUESTION = 2;
const MARKS_FOR_A_PROBLEM = 4;

const anyOf = (list, random) => list[Math.floor(random() * list.length)];

// Each item has a `kind`, a `name`, its `section` of the paper, and the `topic` that sets it.
export function drawPaper(plan, lessons, random = Math.random) {
  const marksOfTopic = new Map(lessons.map(({ title }) => [title, 0]));

  // Each item comes from a lesson that has the fewest marks so far, so that all are examined.
  function draw(wantedKind, count, section, marks) {
    let left = lessons.flatMap(({ title, items }) =>
      items.map(([kind, name]) => ({ kind, name, section, topic: title })),
    );
    left = left.filter(({ kind }) => kind === wantedKind);
    const drawn = [];
    while (drawn.length < count && left.length > 0) {
      const fewest = Math.min(...left.map(({ topic }) => marksOfTopic.get(topic)));
      const neediest = left.filter(({ topic }) => marksOfTopic.get(topic) === fewest);
      const item = anyOf(neediest, random);
      marksOfTopic.set(item.topic, fewest + marks);
      left = left.filter((each) => each !== item);
      drawn.push(item);
    }
    return drawn;
  }

  const questions = draw("ask", plan.questions, "Concepts", MARKS_FOR_A_QUESTION);
  const problems = draw("practise", plan.problems, "Calculation", MARKS_FOR_A_PROBLEM);
  const written = plan.written.map((names) => {
    const section = "Written answers";
    return { kind: "practise", name: anyOf(names, random), section, topic: section };
  });
  return [...questions, ...problems, ...written];
}

// What an item is worth, from its mark scheme. A question has none.
export function marksFor(scheme) {
  return scheme ? (scheme.marks ?? MARKS_FOR_A_PROBLEM) : MARKS_FOR_A_QUESTION;
}

// A problem with several parts earns their share of its marks, rounded down.
export function marksEarned({ marks, record }) {
  const share = record?.answer?.share ?? (record?.status === "right" ? 1 : 0);
  return Math.floor(marks * share + 1e-9);
}

// The marks earned and the marks on offer, as a pair.
export function scoreOf(items) {
  const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
  return [total(items.map(marksEarned)), total(items.map(({ marks }) => marks))];
}

// That pair for each topic, in the order of their names.
export function scoresByTopic(items) {
  const topics = [...new Set(items.map(({ topic }) => topic))].sort();
  const scoreIn = (topic) => scoreOf(items.filter((item) => item.topic === topic));
  return Object.fromEntries(topics.map((topic) => [topic, scoreIn(topic)]));
}
