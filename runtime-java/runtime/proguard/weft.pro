# For ProGuard and R8. Weave first, and shrink the result.

# The runtime reads 'throws Pausable', 'throws NotPausable' and the weaver's mark to tell woven classes from others.
-keepattributes Exceptions
-keepclassmembers class * { boolean $isWoven; }

# Field updaters find their fields by name, and serialisation finds the method that refuses a task.
-keepclassmembers class kilim.** { volatile <fields>; java.lang.Object writeReplace(); }

# A server makes sessions from their class.
-keepclassmembers class * extends kilim.nio.SessionTask { <init>(); }

# The weaver adds these to a Serializable continuation. Without them, its stack would be left out in silence.
-keepclassmembers class * extends kilim.Continuation {
    boolean $stackFollows;
    private void writeObject(java.io.ObjectOutputStream);
    private void readObject(java.io.ObjectInputStream);
}

# Saving and cloning find a class's table, what that refers to, and the classes and fields of states by their names.
-keepclassmembers class * { static java.lang.String $frames*; static java.lang.Object $frames(int); }
-keep,allowshrinking class kilim.State, kilim.S_*
-keepclassmembers class kilim.State { <fields>; }
-keepclassmembers class * extends kilim.State { <fields>; <init>(); }

# A woven call shares its operands between the twin and the plain form. ProGuard cannot drop an operand from just one.
-optimizations !method/removal/parameter,!method/marking/static

# These methods check for room on the stack with their unused variables.
-keep,includecode,allowobfuscation class kilim.internal.frames.StackRoom { *; }

# The runtime implements these at run time, by their methods' names.
-keep interface kilim.internal.sched.ThreadMaps$* { *; }
