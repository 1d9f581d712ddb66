; only: frameless
; A subroutine allocates, pauses and constructs, and its callers hold different types in a local that it leaves alone.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 4
    dconst_1
    dstore_1
    jsr Sub
    dload_1
    invokestatic probe/Program/log(D)V
    new probe/Box
    dup
    iconst_2
    lconst_0
    invokespecial probe/Box/<init>(IJ)V
    astore_1
    ldc "text"
    astore_2
    jsr Sub
    aload_1
    getfield probe/Box/count I
    i2l
    invokestatic probe/Program/log(J)V
    aload_2
    invokevirtual java/lang/String/length()I
    i2l
    invokestatic probe/Program/log(J)V
    return
Sub:
    astore_3
    new probe/Box
    dup
    iconst_1
    invokestatic probe/Program/p(I)I
    lconst_1
    invokespecial probe/Box/<init>(IJ)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    ret 3
.end method
