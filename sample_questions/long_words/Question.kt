@file:Correct(name = "Long Words", author = "staff@example.edu", version = "1")
@file:Wrap(autoStarter = true)

import edu.illinois.cs.cs125.questioner.lib.Correct
import edu.illinois.cs.cs125.questioner.lib.Wrap

/*
 * Write a function `longWords` that takes a `List<String>` and an `Int`. It returns the words that are
 * longer than that, in capitals and in their original order.
 */
fun longWords(words: List<String>, length: Int): List<String> = words.filter { it.length > length }.map { it.uppercase() }
