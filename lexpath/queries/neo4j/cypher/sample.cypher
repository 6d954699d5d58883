// Some concepts from all over the network.
// :param {most: 10}
MATCH (node:Concept)
WITH collect(id(node)) AS numbers
RETURN [place IN range(0, size(numbers) - 1, size(numbers) / $most + 1) | numbers[place]] AS numbers
