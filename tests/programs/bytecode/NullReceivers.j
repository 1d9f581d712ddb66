; The receiver's type is null itself, and a null array is indexed.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
Call:
    aconst_null
    iconst_1
    invokestatic probe/Program/p(I)I
    lconst_1
    invokevirtual probe/Box/add(IJ)J
    invokestatic probe/Program/log(J)V
    return
Load:
    pop
    ldc "first"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    aconst_null
    astore_1
    invokestatic probe/Program/p()V
    aload_1
    iconst_0
    aaload
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
Done:
    pop
    ldc "second"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
    .catch java/lang/NullPointerException from Call to Load using Load
    .catch java/lang/NullPointerException from Load to Done using Done
.end method
