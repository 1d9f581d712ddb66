; only: frames
; The verifier lets an object be compared with null before its constructor has run. It is not null.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    new probe/Box
    astore_1
    invokestatic probe/Program/p()V
    aload_1
    ifnonnull Good
    ldc "null"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
Good:
    aload_1
    iconst_1
    lconst_1
    invokespecial probe/Box/<init>(IJ)V
    aload_1
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method
