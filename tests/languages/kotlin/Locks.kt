package locks

import java.util.concurrent.locks.Lock
import kotlin.concurrent.withLock

inline fun take(lock: Lock) = lock.lock()

fun takeForCaller(lock: Lock) = take(lock)

fun balanced(lock: Lock) = lock.withLock { lock.toString() }
